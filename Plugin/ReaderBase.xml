<ServerManagerConfiguration>
  <ProxyGroup name="simhdf_bases">
    <SourceProxy name="Reader">
      <StringVectorProperty name="FileName" command="AddFileName" clean_command="ClearFileNames"
        repeat_command="1" number_of_elements="0" animateable="0" panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>The files of the series, in any order. Steps are ordered by the times that
          the files store.</Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times of the steps.</Documentation>
      </DoubleVectorProperty>

      <StringVectorProperty name="LastError" command="GetLastError" information_only="1"
        number_of_elements="1" default_values="">
        <SimpleStringInformationHelper/>
        <Documentation>Why the last request failed; empty after success.</Documentation>
      </StringVectorProperty>

      <Property name="Reload" command="Reload" panel_visibility="never">
        <Documentation>Reads the files again.</Documentation>
      </Property>
    </SourceProxy>

    <SourceProxy name="H5cReader" base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <IntVectorProperty name="Tensor6Order" command="SetTensor6Order" number_of_elements="1"
        default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="VTK"/>
          <Entry value="1" text="XDMF"/>
          <Entry value="2" text="Voigt"/>
        </EnumerationDomain>
        <Documentation>The order in which the file holds symmetric tensors. VTK is XX, YY, ZZ, XY,
          YZ, XZ, as h5c specifies. XDMF is XX, XY, XZ, YY, YZ, ZZ. Voigt is XX, YY, ZZ, YZ, XZ, XY.
          The output is always in ParaView's order.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="ExpandTensor6" command="SetExpandTensor6" number_of_elements="1"
        default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Gives symmetric tensors nine components, row by row, in place of
          six.</Documentation>
      </IntVectorProperty>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
