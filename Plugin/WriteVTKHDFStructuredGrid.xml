<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="WriteVTKHDFStructuredGrid" class="vtkWriteVTKHDFStructuredGrid"
                 label="Write VTKHDF Structured Grid"
                 base_proxygroup="internal_writers" base_proxyname="VTKHDFStructuredGridRecording">
      <Documentation short_help="Record each step of a grid in one VTKHDF file."
                     long_help="Pass a grid on, and add each step that it sees to one VTKHDF file.">
        Passes its input on unchanged, and adds each time step that it sees to one VTKHDF
        StructuredGrid file. Steps are keyed by time, so they can be played in any order and any
        number of times. The file is complete after each step.
      </Documentation>

      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            default_values="" panel_visibility="default">
        <FileListDomain name="files"/>
        <Documentation>The file to write.</Documentation>
        <Hints>
          <AcceptAnyFile/>
          <FileChooser extensions="vtkhdf" file_description="VTKHDF Structured Grid Files"/>
        </Hints>
      </StringVectorProperty>

      <Hints>
        <ShowInMenu category="SimHDF"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
