<StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1" default_values=""
  panel_visibility="default">
  <FileListDomain name="files"/>
  <Documentation>The file to write.</Documentation>
  <Hints>
    <AcceptAnyFile/>
    <FileChooser extensions="vtkhdf" file_description="VTKHDF Files"/>
  </Hints>
</StringVectorProperty>
